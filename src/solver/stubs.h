/* The solver as the book borrows it, to finish outlines. */
#pragma once

#include "proof/outline.h"

lg_stub_solver lg_solve_stub;
