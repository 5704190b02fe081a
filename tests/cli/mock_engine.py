"""An engine that plays the first legal move, or misbehaves as its argument says.

It speaks UCI, or XBoard without `setboard`, as old engines do.
"""

import os
import sys
import time

import chess
import chess.variant

FAULT = sys.argv[1]


def say(line):
    print(line, flush=True)


def choose(board):
    if len(board.move_stack) >= 2:
        if FAULT == "crash":
            os._exit(3)
        if FAULT == "hang":
            time.sleep(600)
        while FAULT == "babble":
            say("info string " + "x" * 1000)
        if FAULT == "illegal":
            return "a1a1"
    return min(move.uci() for move in board.legal_moves)


def speak_uci():
    say('id name Mock {"x"}\noption name UCI_Variant type combo default chess var antichess\nuciok')
    kind = chess.Board
    for line in sys.stdin:
        words = line.split()
        if words[0] == "isready":
            say("readyok")
        elif words[0] == "setoption":
            kind = chess.variant.find_variant(words[-1])
        elif words[0] == "position":
            board = kind(" ".join(words[2:8]))
            for move in words[9:]:
                board.push_uci(move)
        elif words[0] == "go":
            mate = {"white-wins": 9 if board.turn else -9, "boast": 9}.get(FAULT)
            ms = 0 if FAULT == "instant" and board.fullmove_number > 1 else 250
            say(f"info depth 1 score {f'mate {mate}' if mate else 'cp 0'} nodes 500 time {ms}")
            say(f"bestmove {choose(board)}")


def edit(board):
    color = chess.WHITE
    while (line := sys.stdin.readline().strip()) != ".":
        if line == "#":
            board.clear_board()
        elif line == "c":
            color = not color
        else:
            piece = chess.Piece.from_symbol(line[0] if color else line[0].lower())
            board.set_piece_at(chess.parse_square(line[1:]), piece)


def speak_xboard():
    say('feature myname="Old Mock" san=1 done=1')
    for line in sys.stdin:
        word = line.split()[0]
        if word == "new":
            board = chess.Board()
        elif word == "edit":
            edit(board)
        elif word == "go" and FAULT == "resign":
            say("resign")
        elif word == "go":
            move = chess.Move.from_uci(choose(board))
            say(f"move {board.san(move)}")
            board.push(move)
        elif word[1:2].isdigit():
            board.push_uci(word)


if sys.stdin.readline().strip() == "uci":
    speak_uci()
else:
    speak_xboard()
