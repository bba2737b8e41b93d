typedef struct { short x, y; } point;

static inline int area(point size) {
  return size.x * size.y;
}

static inline int share(int whole, int parts) {
  return whole / parts;
}

int next_id(void);
void read_id(int *id);
