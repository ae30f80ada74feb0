// The plain solution: read with scanf, and score 13 fifth cards for each hand.
#include <cstdio>

static int points(const int rank[5]) {
  int value[5], sum = 0, lowest = 13, highest = 0, likeFirst = 0, likeSecond = 0;
  for (int i = 0; i < 5; i++) {
    value[i] = rank[i] > 10 ? 10 : rank[i];
    sum += value[i];
    if (rank[i] < lowest) lowest = rank[i];
    if (rank[i] > highest) highest = rank[i];
    likeFirst += rank[i] == rank[0];
    likeSecond += rank[i] == rank[1];
  }
  if (highest < 5 && sum <= 10) return 60;
  if (lowest > 10) return 50;
  if (likeFirst >= 4 || likeSecond >= 4) return 40;

  const int digit = sum % 10;
  for (int i = 0; i < 5; i++)
    for (int j = i + 1; j < 5; j++)
      if ((value[i] + value[j]) % 10 == digit) return digit == 0 ? 30 : digit < 7 ? digit : 2 * digit;
  return 0;
}

int main(int argc, char** argv) {
  int hands, rank[5];
  if (argc != 3 || !freopen(argv[1], "r", stdin) || !freopen(argv[2], "w", stdout) || scanf("%d", &hands) != 1) return 1;
  while (hands-- && scanf("%d %d %d %d", rank, rank + 1, rank + 2, rank + 3) == 4) {
    int total = 0;
    for (rank[4] = 1; rank[4] <= 13; rank[4]++) total += points(rank);
    printf("%d\n", (total + 6) / 13);
  }
}
