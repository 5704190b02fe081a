/* Which of two copies of a game is the later. */
#pragma once

#include "session/session.h"

/* Whether `later` has the start, the clocks and all the moves of `game`, and its end if any. */
bool leads_to(const session *game, const session *later);

/* Whether `game` should replace the copy that is here. If so, it takes over that one's secrets. */
bool goes_further(session *game, const session *here);
