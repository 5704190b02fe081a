#include "train/guide/learner.h"

#include "base/cpu.h"
#include "solver/guide_features.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = LG_GUIDE_WIDTH, NEURONS = LG_GUIDE_NEURONS, LANES = 16 };

/* The compiler splits these to suit the instruction set. */
typedef float floats __attribute__((vector_size(LANES * sizeof(float)), may_alias));

typedef struct weights {
    _Alignas(64) float rows[LG_GUIDE_INPUTS][WIDTH];
    float second[WIDTH][NEURONS];
    float biases[NEURONS];
    float outputs[2][NEURONS];
    float output_biases[LANES];
} weights;

enum { WEIGHT_COUNT = sizeof(weights) / sizeof(float) };

struct learner {
    weights values, slopes, means, variances;
    _Alignas(64) float second_by_neuron[NEURONS][WIDTH];
    lg_random random;
    int steps;
};

typedef struct pass {
    _Alignas(64) float sums[WIDTH], neurons[NEURONS];
    uint16_t features[LG_MAX_GUIDE_FEATURES];
    int feature_count;
    uint8_t lit[WIDTH]; /* the sums above zero, which alone reach the second layer */
    int lit_count;
    float errors[2];
} pass;

static lg_bitboard mirrored(lg_bitboard set)
{
    set = (set >> 1 & 0x5555555555555555) | (set & 0x5555555555555555) << 1;
    set = (set >> 2 & 0x3333333333333333) | (set & 0x3333333333333333) << 2;
    return (set >> 4 & 0x0F0F0F0F0F0F0F0F) | (set & 0x0F0F0F0F0F0F0F0F) << 4;
}

LG_INLINE void find_features(const lesson *taught, bool mirror, pass *state)
{
    lg_position position = {.turn = taught->turn};
    lg_bitboard occupied = 0;
    for (int piece = LG_PAWN; piece <= LG_KING; piece++) {
        lg_bitboard men = taught->by_piece[piece];
        occupied |= position.by_piece[piece] = mirror ? mirrored(men) : men;
    }
    position.by_color[LG_WHITE] = mirror ? mirrored(taught->white) : taught->white;
    position.by_color[LG_BLACK] = occupied ^ position.by_color[LG_WHITE];
    state->feature_count = lg_guide_features(&position, taught->move_count, state->features);
}

LG_INLINE void add_scaled(float *restrict sum, const float *restrict terms, float scale, int count)
{
#pragma GCC unroll 16
    for (int v = 0; v < count / LANES; v++)
        ((floats *)sum)[v] += ((const floats *)terms)[v] * scale;
}

LG_INLINE float clipped(float value, float top)
{
    value = value > 0 ? value : 0;
    return value < top ? value : top;
}

LG_INLINE void forward(const weights *net, const lesson *taught, pass *state)
{
    _Alignas(64) float sums[WIDTH] = {0}, neurons[NEURONS] = {0}, more[NEURONS];
    for (int i = 0; i < state->feature_count; i++)
        add_scaled(sums, net->rows[state->features[i]], 1, WIDTH);
    memcpy(state->sums, sums, sizeof sums);
    int lit = 0;
    for (int i = 0; i < WIDTH; i++)
        state->sums[i] = clipped(state->sums[i], 1);
    for (int i = 0; i < WIDTH; i++) {
        state->lit[lit] = (uint8_t)i;
        lit += state->sums[i] > 0;
    }
    state->lit_count = lit;
    memcpy(more, net->biases, sizeof more);
    for (int i = 0; i < lit; i++)
        add_scaled(neurons, net->second[state->lit[i]], state->sums[state->lit[i]], NEURONS);
    for (int i = 0; i < NEURONS; i++)
        state->neurons[i] = clipped(neurons[i] + more[i], LG_GUIDE_NEURON_TOP);

    for (int side = 0; side < 2; side++) {
        float logit = net->output_biases[side];
        for (int i = 0; i < NEURONS; i++)
            logit += state->neurons[i] * net->outputs[side][i];
        float octaves = (float)taught->cost[taught->turn ^ side] / LG_COST_OCTAVE;
        state->errors[side] = 1 / (1 + expf(-logit)) - exp2f(-octaves / LG_GUIDE_ROOT);
    }
}

/* The loss is the cross-entropy, whose slope at each logit is just the error. */
LG_INLINE void backward(learner *self, const pass *state)
{
    weights *slopes = &self->slopes;
    _Alignas(64) float at_neurons[NEURONS] = {0}, at_sums[WIDTH] = {0}, passed[WIDTH];
    for (int side = 0; side < 2; side++) {
        slopes->output_biases[side] += state->errors[side];
        add_scaled(slopes->outputs[side], state->neurons, state->errors[side], NEURONS);
        add_scaled(at_neurons, self->values.outputs[side], state->errors[side], NEURONS);
    }
    uint8_t live[NEURONS];
    int live_count = 0;
    for (int i = 0; i < NEURONS; i++) {
        bool is_live = (state->neurons[i] > 0) & (state->neurons[i] < LG_GUIDE_NEURON_TOP);
        at_neurons[i] *= (float)is_live;
        live[live_count] = (uint8_t)i;
        live_count += is_live;
    }
    add_scaled(slopes->biases, at_neurons, 1, NEURONS);
    for (int i = 0; i < state->lit_count; i++)
        add_scaled(slopes->second[state->lit[i]], at_neurons, state->sums[state->lit[i]], NEURONS);
    for (int i = 0; i < live_count; i++)
        add_scaled(at_sums, self->second_by_neuron[live[i]], at_neurons[live[i]], WIDTH);
    memcpy(passed, at_sums, sizeof passed);
    for (int i = 0; i < WIDTH; i++)
        passed[i] = ((state->sums[i] > 0) & (state->sums[i] < 1)) ? passed[i] : 0;
    for (int i = 0; i < state->feature_count; i++)
        add_scaled(slopes->rows[state->features[i]], passed, 1, WIDTH);
}

LG_INLINE void descend(learner *self, float rate)
{
    const float most = 7.9F; /* so that no integer sum overflows */
    float *restrict values = (float *)&self->values, *restrict slopes = (float *)&self->slopes;
    float *restrict means = (float *)&self->means, *restrict variances = (float *)&self->variances;
    rate *= sqrtf(1 - powf(0.999F, (float)++self->steps));
    for (int i = 0; i < WEIGHT_COUNT; i++) {
        float slope = slopes[i] + 1e-12F; /* keeps unused rows clear of slow subnormal numbers */
        means[i] += 0.1F * (slope - means[i]);
        variances[i] += 0.001F * (slope * slope - variances[i]);
        float value = values[i] - rate * means[i] / (sqrtf(variances[i]) + 1e-3F);
        values[i] = clipped(value + most, 2 * most) == value + most ? value : values[i];
        slopes[i] = 0;
    }
}

LG_INLINE double step(learner *self, const lesson_ring *ring, float rate)
{
    for (int i = 0; i < WIDTH; i++)
        for (int j = 0; j < NEURONS; j++)
            self->second_by_neuron[j][i] = self->values.second[i][j];
    int held = (int)(ring->added < ring->capacity ? ring->added : ring->capacity);
    const lesson *next = &ring->lessons[lg_random_below(&self->random, held)];
    double loss = 0;
    for (int i = 0; i < LEARNER_BATCH; i++) {
        const lesson *taught = next;
        next = &ring->lessons[lg_random_below(&self->random, held)];
        __builtin_prefetch(next);
        __builtin_prefetch(next->cost);
        pass state;
        find_features(taught, i & 1, &state);
        forward(&self->values, taught, &state);
        backward(self, &state);
        loss += state.errors[0] * state.errors[0] + state.errors[1] * state.errors[1];
    }
    descend(self, rate);
    return loss / (2 * LEARNER_BATCH);
}

#ifdef __x86_64__
__attribute__((target("avx512f,avx512bw,avx512dq,avx512vl,fma,bmi,popcnt"))) static double
step_with_avx512(learner *self, const lesson_ring *ring, float rate)
{
    return step(self, ring, rate);
}
#endif

double learner_step(learner *self, const lesson_ring *ring, float rate)
{
#ifdef __x86_64__
    if (lg_cpu_has(LG_CPU_AVX512))
        return step_with_avx512(self, ring, rate);
#endif
    return step(self, ring, rate);
}

static void scatter(float *values, size_t count, double spread, lg_random *random)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (float)((2 * lg_random_unit(random) - 1) * spread);
}

static void import(weights *net, const lg_guide *guide)
{
    for (int i = 0; i < WIDTH; i++) {
        for (int input = 0; input < LG_GUIDE_INPUTS; input++)
            net->rows[input][i] = (float)guide->rows[input][i] / LG_GUIDE_SUM_SCALE;
        for (int j = 0; j < NEURONS; j++)
            net->second[i][j] = (float)guide->weights[i / 2][j][i % 2] / LG_GUIDE_WEIGHT_SCALE;
    }
    for (int j = 0; j < NEURONS; j++) {
        net->biases[j] = (float)guide->biases[j] / (LG_GUIDE_SUM_SCALE * LG_GUIDE_WEIGHT_SCALE);
        for (int side = 0; side < 2; side++)
            net->outputs[side][j] = (float)guide->output_weights[side][j] / LG_GUIDE_WEIGHT_SCALE;
    }
    memcpy(net->output_biases, guide->output_biases, sizeof guide->output_biases);
}

learner *learner_create(const lg_guide *guide, uint64_t seed)
{
    learner *self = aligned_alloc(_Alignof(learner), sizeof *self);
    if (!self)
        return NULL;
    memset(self, 0, sizeof *self);
    self->random.state = seed;
    weights *net = &self->values;
    if (guide) {
        import(net, guide);
        return self;
    }
    scatter((float *)net->rows, (size_t)LG_GUIDE_INPUTS * WIDTH, 0.03, &self->random);
    scatter((float *)net->second, (size_t)WIDTH * NEURONS, 0.2, &self->random);
    scatter((float *)net->outputs, (size_t)2 * NEURONS, 0.3, &self->random);
    for (int j = 0; j < NEURONS; j++)
        net->biases[j] = 0.3F;
    return self;
}

void learner_destroy(learner *self) { free(self); }

static int16_t rounded(float value, int scale) { return (int16_t)lrintf(value * (float)scale); }

void learner_export(const learner *self, lg_guide *guide)
{
    const weights *net = &self->values;
    memset(guide, 0, sizeof *guide);
    memcpy(guide->magic, LG_GUIDE_MAGIC, sizeof guide->magic);
    guide->version = LG_GUIDE_VERSION;
    for (int input = 0; input < LG_GUIDE_INPUTS; input++)
        for (int i = 0; i < WIDTH; i++)
            guide->rows[input][i] = rounded(net->rows[input][i], LG_GUIDE_SUM_SCALE);
    for (int j = 0; j < NEURONS; j++) {
        for (int i = 0; i < WIDTH; i++)
            guide->weights[i / 2][j][i % 2] = rounded(net->second[i][j], LG_GUIDE_WEIGHT_SCALE);
        guide->biases[j] =
            (int32_t)lrintf(net->biases[j] * (LG_GUIDE_SUM_SCALE * LG_GUIDE_WEIGHT_SCALE));
        for (int side = 0; side < 2; side++)
            guide->output_weights[side][j] = rounded(net->outputs[side][j], LG_GUIDE_WEIGHT_SCALE);
    }
    memcpy(guide->output_biases, net->output_biases, sizeof guide->output_biases);
}
