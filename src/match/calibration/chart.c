/* The fair giver's lead against the receiver's rating, a curve for each of the main rungs. */
#include "match/calibration/fit.h"

#include "base/compiler.h"

#include <largesse/odds.h>

enum { LEFT = 70, RIGHT = 590, TOP = 56, BOTTOM = 416, WIDTH = 740, HEIGHT = 470 };
enum { LOWEST = 400, HIGHEST = 2200, WIDEST_LEAD = 1600, GRID = 200, CURVE_STEP = 20 };

static const struct {
    lg_odds odds;
    const char *color;
} curves[] = {
    {LG_ODDS_PAWN, "#6b7280"},           {LG_ODDS_KNIGHT, "#c2410c"},
    {LG_ODDS_ROOK, "#0f766e"},           {LG_ODDS_QUEEN, "#1d4ed8"},
    {LG_ODDS_QUEEN_AND_ROOK, "#7e22ce"}, {LG_ODDS_QUEEN_AND_ROOKS, "#111827"},
};

/* Larry Kaufman's fair pairs at knight odds: the giver, then the receiver. */
static const int published[][2] = {{2400, 1800}, {1800, 1400}, {1400, 1100}, {1100, 900}};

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
    write_text(stream, LEFT, 43, "",
               "Lines: measured between engine levels. Dots: Kaufman's estimates for people at "
               "knight odds.");
}

/* A curve ends where it would need a giver stronger than any that was measured. */
static void write_curve(FILE *stream, const odds_model *model, int index, double strongest)
{
    lg_odds odds = curves[index].odds;
    double x = LEFT, y = TOP;
    fprintf(stream, "<polyline fill=\"none\" stroke=\"%s\" stroke-width=\"2\" points=\"",
            curves[index].color);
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
    snprintf(style, sizeof style, "fill=\"%s\"", curves[index].color);
    if (x > LEFT)
        write_text(stream, x + 8, y + 4, style, lg_odds_name(odds));
}

void write_odds_chart(FILE *stream, const odds_model *model, const level_ratings *chess)
{
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" fill=\"#374151\" "
            "font-family=\"sans-serif\" font-size=\"13\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            WIDTH, HEIGHT);
    write_axes(stream);
    for (int i = 0; i < LG_COUNT_OF(curves); i++)
        write_curve(stream, model, i, chess->rating[RATED_LEVELS]);
    for (int i = 0; i < LG_COUNT_OF(published); i++)
        fprintf(stream, "<circle cx=\"%.0f\" cy=\"%.0f\" r=\"5\" fill=\"%s\" stroke=\"#fff\"/>\n",
                x_of(published[i][1]), y_of(published[i][0] - published[i][1]), curves[1].color);
    fputs("</svg>\n", stream);
}
