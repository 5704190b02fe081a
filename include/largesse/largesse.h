/** @file The whole of the Largesse library. */
#ifndef LARGESSE_LARGESSE_H
#define LARGESSE_LARGESSE_H

#include <largesse/base.h>
#include <largesse/book.h>
#include <largesse/coach.h>
#include <largesse/engine.h>
#include <largesse/epd.h>
#include <largesse/fen.h>
#include <largesse/game.h>
#include <largesse/library.h>
#include <largesse/move.h>
#include <largesse/odds.h>
#include <largesse/people.h>
#include <largesse/pgn.h>
#include <largesse/position.h>
#include <largesse/proof.h>
#include <largesse/puzzle.h>
#include <largesse/review.h>
#include <largesse/rules.h>
#include <largesse/san.h>
#include <largesse/solver.h>
#include <largesse/starts.h>
#include <largesse/study.h>
#include <largesse/tables.h>

#endif
