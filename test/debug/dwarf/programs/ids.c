static int count = 100;

int next_id(void) { return count++; }

void read_id(int *id) { *id = count; }

int dropped_by_the_linker(int n) { return n * count; }
