#include "report/compare/flame_stacks.h"

#include <math.h>
#include <string.h>

typedef struct Node {
    const char *name;
    struct Node *parent;
    GPtrArray *children;
    double own[SIDE_COUNT], weight; /* shares; the weight is of both sides, with all below it */
} Node;

static Node *child_named(Node *parent, const char *name, GPtrArray *nodes)
{
    for (unsigned i = 0; i < parent->children->len; i++)
        if (strcmp(((const Node *)parent->children->pdata[i])->name, name) == 0)
            return parent->children->pdata[i];
    Node *child = g_memdup2(&(Node){ name, parent, .children = g_ptr_array_new() }, sizeof(Node));
    g_ptr_array_add(parent->children, child);
    g_ptr_array_add(nodes, child);
    return child;
}

static void node_free(void *node)
{
    g_ptr_array_unref(((Node *)node)->children);
    g_free(node);
}

/* A call to a function that is on the stack already goes back to that. */
static GPtrArray *short_names(const SampledStack *stack)
{
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0, earlier = 0; i < stack->frames->len; i++) {
        char *name = ((const SampledFunction *)stack->frames->pdata[i])->function.name;
        if (g_ptr_array_find(names, name, &earlier))
            g_ptr_array_set_size(names, (int)earlier);
        if (names->len == MAX_STACK_DEPTH)
            g_ptr_array_remove_index(names, MAX_STACK_DEPTH / 2);
        g_ptr_array_add(names, name);
    }
    return names;
}

static void add_stack(Node *root, const Profile *profile, const SampledStack *stack, GPtrArray *nodes)
{
    g_autoptr(GPtrArray) names = short_names(stack);
    Node *node = root;
    for (unsigned i = 0; i < names->len; i++)
        node = child_named(node, names->pdata[i], nodes);
    for (SideIndex side = 0; side < SIDE_COUNT; side++) {
        double share = 0;
        for (unsigned round = 0; round < profile->rounds; round++)
            share += stack->counts[side][round] / profile_samples(profile, side);
        node->own[side] += share;
        for (Node *above = node; above; above = above->parent)
            above->weight += share;
    }
}

static int compare_heaviest_first(const void *a, const void *b)
{
    double x = (*(Node *const *)a)->weight, y = (*(Node *const *)b)->weight;
    return (x < y) - (x > y);
}

static void write_node(Explanation *explanation, const Node *node)
{
    static const double precision = 1e6;
    if (node->own[SIDE_BASE] + node->own[SIDE_HEAD] == 0)
        return;
    Stack *stack = explanation_add_stack(explanation);
    stack->base = round(node->own[SIDE_BASE] * precision) / precision;
    stack->head = round(node->own[SIDE_HEAD] * precision) / precision;
    for (; node->parent; node = node->parent)
        g_ptr_array_insert(stack->frames, 0, g_strdup(node->name));
}

void flame_stacks_add(Explanation *explanation, const Profile *profile)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(node_free);
    Node *root = g_memdup2(&(Node){ "", .children = g_ptr_array_new() }, sizeof(Node));
    g_ptr_array_add(nodes, root);
    for (unsigned i = 0; i < profile->stacks->len; i++)
        add_stack(root, profile, profile->stacks->pdata[i], nodes);
    /* The sort is stable, so each node stays behind its parent. */
    g_ptr_array_sort(nodes, compare_heaviest_first);
    for (unsigned i = nodes->len; i-- > MAX_STACKS;) {
        const Node *node = nodes->pdata[i];
        for (SideIndex side = 0; side < SIDE_COUNT; side++)
            node->parent->own[side] += node->own[side];
    }
    for (unsigned i = 0; i < MIN(nodes->len, MAX_STACKS); i++)
        write_node(explanation, nodes->pdata[i]);
}
