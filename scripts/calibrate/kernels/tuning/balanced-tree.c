/* Inserts keys into an AVL tree, recursively, through pointers. */
#include "../support.h"

typedef struct Node { struct Node *child[2]; int key, height; } Node;

static Node nodes[1500];
static uint16_t keys[1500];

EXPORT(boot) void boot(void) { scatter(keys, sizeof keys); }

static int height(Node *node) { return node ? node->height : 0; }

static Node *measured(Node *node) {
  int left = height(node->child[0]), right = height(node->child[1]);
  node->height = 1 + (left > right ? left : right);
  return node;
}

static Node *lift(Node *node, int side) {
  Node *top = node->child[side];
  node->child[side] = top->child[!side];
  top->child[!side] = measured(node);
  return measured(top);
}

static Node *insert(Node *node, Node *added) {
  if (!node) return measured(added);
  int side = added->key > node->key;
  Node *child = node->child[side] = insert(node->child[side], added);
  if (height(child) - height(node->child[!side]) < 2) return measured(node);
  if (height(child->child[!side]) > height(child->child[side])) node->child[side] = lift(child, !side);
  return lift(node, side);
}

EXPORT(run) int run(void) {
  Node *root = 0;
  for (int i = 0; i < 1500; i++) {
    nodes[i] = (Node){.key = keys[i]};
    root = insert(root, &nodes[i]);
  }
  return root->key + root->height;
}
