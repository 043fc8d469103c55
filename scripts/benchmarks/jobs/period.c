/* The peer of period.zel: the same search for a repeated window, as a plain loop. */
#include <inttypes.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Bit i is set if the heap i + 1 below the next one is lost. */
typedef unsigned __int128 Window;

static const unsigned AMOUNTS[] = {2, 16, 61, 75, 77};
enum { COUNT = sizeof AMOUNTS / sizeof AMOUNTS[0] };

static Window step(Window window, Window moves) {
    return window << 1 | ((window & moves) == 0);
}

int main(void) {
    Window moves = 0;
    for (size_t i = 0; i < COUNT; i++) {
        moves |= (Window)1 << (AMOUNTS[i] - 1);
    }

    /* Brent's method: save the window at ever longer gaps, and wait for it to come again. */
    Window saved = 0, window = step(0, moves);
    uint64_t period = 1, gap = 1;
    while (window != saved) {
        if (period == gap) {
            saved = window;
            gap *= 2;
            period = 0;
        }
        window = step(window, moves);
        period++;
    }

    /* Two runs, a period apart, until they agree on as many heaps as the largest amount. */
    Window behind = 0, ahead = 0;
    for (uint64_t i = 0; i < period; i++) {
        ahead = step(ahead, moves);
    }
    uint64_t preperiod = 0;
    for (uint64_t heap = 0; heap < preperiod + AMOUNTS[COUNT - 1]; heap++) {
        behind = step(behind, moves);
        ahead = step(ahead, moves);
        if ((behind ^ ahead) & 1) {
            preperiod = heap + 1;
        }
    }

    printf("%" PRIu64 " %" PRIu64 "\n", preperiod, period);
    return 0;
}
