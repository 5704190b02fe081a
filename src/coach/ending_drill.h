/* Training in endings that the tablebases cover. Those of the class must be built. */
#pragma once

#include <largesse/tables.h>

/* One with White to move that takes some care to win, or to draw. False if it finds none. */
bool lg_ending_draw_by_lot(lg_tables *tables, lg_material material, lg_rules rules, lg_value aim,
                           uint64_t seed, lg_position *position);

/* The quickest win, the longest defence, or the draw that leaves the other side most ways to lose.
 */
lg_move lg_ending_stubborn_move(lg_tables *tables, const lg_position *position,
                                const lg_ending_moves *ranked);
