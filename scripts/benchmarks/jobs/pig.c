/* Two-player Pig by value iteration. p[i][j][k]: chance that the mover wins with score i,
   opponent j, turn total k.  Usage: pig [goal] [layered]
   Plain: in-place sweeps of all states, backwards, until no change is above 1e-12.
   Layered: the same, one pair of scores {i,j} at a time. */
#include <stdio.h>
#include <stdlib.h>
#include <math.h>
static double p[100][100][100]; static int G;
static double column(int i, int j) {
    double delta = 0;
    for (int k = G - 1 - i; k >= 0; k--) {
        double v = 1 - p[j][i][0];
        for (int d = 2; d <= 6; d++) v += i + k + d >= G ? 1 : p[i][j][k + d];
        v /= 6;
        double hold = 1 - p[j][i + k][0];
        if (k > 0 && hold > v) v = hold;
        if (fabs(v - p[i][j][k]) > delta) delta = fabs(v - p[i][j][k]);
        p[i][j][k] = v;
    }
    return delta;
}
int main(int argc, char **argv) {
    G = argc > 1 ? atoi(argv[1]) : 100; int sweeps = 0; double delta;
    if (G < 1 || G > 100) return 1;
    if (argc > 2) {
        for (int i = G - 1; i >= 0; i--) for (int j = i; j >= 0; j--)
            do { delta = column(i, j); delta = fmax(delta, column(j, i)); } while (delta > 1e-14);
    } else do {
        delta = 0; sweeps++;
        for (int i = G - 1; i >= 0; i--) for (int j = G - 1; j >= 0; j--) delta = fmax(delta, column(i, j));
    } while (delta > 1e-12);
    printf("%.13f sweeps %d\nholds at 41-49 with:", p[0][0][0], sweeps);
    if (G == 100) {
        for (int k = 1; k < 35; k++)
            if (p[41][49][k] == 1 - p[49][41 + k][0]) printf(" %d", k);
        for (int k = 1; k < 99; k++)
            if (p[0][0][k] == 1 - p[0][k][0]) { printf("; first hold at 0-0: %d", k); break; }
    }
    puts("");
}
