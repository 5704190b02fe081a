/* The fair giver's lead against the receiver's rating, a curve for each of the main rungs. */
#include "match/calibration/chart.h"

#include "base/compiler.h"

#include <largesse/odds.h>

enum { LEFT = 70, RIGHT = 590, TOP = 96, BOTTOM = 496, WIDTH = 740, HEIGHT = 550 };
enum { LOWEST = 400, HIGHEST = 2200, WIDEST_LEAD = 1400, GRID = 200, CURVE_STEP = 20 };

static const lg_odds curves[] = {LG_ODDS_PAWN,  LG_ODDS_KNIGHT,         LG_ODDS_ROOK,
                                 LG_ODDS_QUEEN, LG_ODDS_QUEEN_AND_ROOK, LG_ODDS_QUEEN_AND_ROOKS};

static const char *const colors[LG_ODDS_COUNT] = {
    [LG_ODDS_PAWN] = "#6b7280",           [LG_ODDS_KNIGHT] = "#c2410c",
    [LG_ODDS_ROOK] = "#0f766e",           [LG_ODDS_QUEEN] = "#1d4ed8",
    [LG_ODDS_QUEEN_AND_ROOK] = "#7e22ce", [LG_ODDS_QUEEN_AND_ROOKS] = "#111827",
};

/* Larry Kaufman's fair pairs at knight odds; and a pawn among strong players, fast and slow. */
static const struct {
    lg_odds odds;
    int receiver, lead;
} published[] = {
    {LG_ODDS_KNIGHT, 900, 200},  {LG_ODDS_KNIGHT, 1100, 300}, {LG_ODDS_KNIGHT, 1400, 400},
    {LG_ODDS_KNIGHT, 1800, 600}, {LG_ODDS_PAWN, 2200, 200},   {LG_ODDS_PAWN, 2200, 300},
};

static double x_of(double rating)
{
    return LEFT + (RIGHT - LEFT) * (rating - LOWEST) / (HIGHEST - LOWEST);
}

static double y_of(double lead) { return BOTTOM - (BOTTOM - TOP) * lead / WIDEST_LEAD; }

static void write_text(FILE *stream, double x, double y, const char *style, const char *text)
{
    fprintf(stream, "<text x=\"%.0f\" y=\"%.0f\" %s>%s</text>\n", x, y, style, text);
}

static void write_axes(FILE *stream)
{
    char label[16];
    for (int lead = 0; lead <= WIDEST_LEAD; lead += GRID) {
        fprintf(stream, "<path d=\"M%d %.0fH%d\" stroke=\"#e5e7eb\"/>\n", LEFT, y_of(lead), RIGHT);
        snprintf(label, sizeof label, "%d", lead);
        write_text(stream, LEFT - 8, y_of(lead) + 4, "text-anchor=\"end\"", label);
    }
    for (int rating = LOWEST; rating <= HIGHEST; rating += GRID) {
        snprintf(label, sizeof label, "%d", rating);
        write_text(stream, x_of(rating), BOTTOM + 20, "text-anchor=\"middle\"", label);
    }
    write_text(stream, (LEFT + RIGHT) / 2.0, BOTTOM + 42, "text-anchor=\"middle\"",
               "the receiver's rating");
    write_text(stream, LEFT, 24, "font-size=\"16\" font-weight=\"bold\"",
               "How many points stronger must the giver be?");
    write_text(stream, LEFT, 44, "", "Lines: the model, fitted to games between the levels.");
    write_text(
        stream, LEFT, 61, "",
        "Circles: rated games in which that much material was lost early, with 95% intervals.");
    write_text(stream, LEFT, 78, "",
               "Squares: published estimates for people. Colours are those of the lines.");
}

/* A curve ends where it would need a giver stronger than any that was measured. */
static void write_curve(FILE *stream, const odds_model *model, lg_odds odds, double strongest)
{
    double x = LEFT, y = TOP;
    fprintf(stream, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"",
            colors[odds]);
    for (int rating = LOWEST; rating <= HIGHEST; rating += CURVE_STEP) {
        double lead = odds_model_worth(model, odds, lg_odds_usual_giver(odds), rating);
        if (lead > WIDEST_LEAD || rating + lead > strongest)
            break;
        x = x_of(rating);
        y = y_of(lead);
        fprintf(stream, "%.0f,%.1f ", x, y);
    }
    fputs("\"/>\n", stream);
    char style[32];
    snprintf(style, sizeof style, "fill=\"%s\"", colors[odds]);
    if (x > LEFT)
        write_text(stream, x + 8, y + 4, style, lg_odds_name(odds));
}

static void write_measurement(FILE *stream, lg_odds odds, deficit_worth worth)
{
    double x = x_of(worth.receiver);
    fprintf(stream,
            "<path d=\"M%.0f %.0fV%.0f\" stroke=\"%s\"/>\n"
            "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"4\" fill=\"#fff\" stroke=\"%s\" "
            "stroke-width=\"2\"/>\n",
            x, y_of(fmax(worth.points - worth.error, 0)),
            y_of(fmin(worth.points + worth.error, WIDEST_LEAD)), colors[odds], x,
            y_of(worth.points), colors[odds]);
}

void write_odds_chart(FILE *stream, const odds_model *model, double strongest,
                      const deficit_list *rated)
{
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" fill=\"#374151\" "
            "font-family=\"sans-serif\" font-size=\"13\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            WIDTH, HEIGHT);
    write_axes(stream);
    for (int i = 0; i < LG_COUNT_OF(curves); i++)
        write_curve(stream, model, curves[i], strongest);
    for (int kind = 1; kind < DEFICIT_KINDS; kind++)
        for (int band = 0; band < DEFICIT_BANDS; band++) {
            deficit_worth worth = deficits_worth(rated, deficit_kind(kind), band);
            if (worth.games > 0)
                write_measurement(stream, deficit_kind(kind), worth);
        }
    for (int i = 0; i < LG_COUNT_OF(published); i++)
        fprintf(stream, "<rect x=\"%.0f\" y=\"%.0f\" width=\"10\" height=\"10\" fill=\"%s\"/>\n",
                x_of(published[i].receiver) - 5, y_of(published[i].lead) - 5,
                colors[published[i].odds]);
    fputs("</svg>\n", stream);
}
