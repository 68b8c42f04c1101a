#include "report/model/causes.h"

Function function_copy(const Function *function)
{
    Function copy = *function;
    copy.name = g_strdup(function->name);
    copy.file = g_strdup(function->file);
    return copy;
}

void function_clear(Function *function)
{
    g_free(function->name);
    g_free(function->file);
}

static void cause_clear(Cause *cause)
{
    function_clear(&cause->function);
    function_clear(&cause->caller);
    function_clear(&cause->inlined);
    g_free(cause->former_name);
}

static void cause_free(void *cause)
{
    cause_clear(cause);
    g_free(cause);
}

static void stack_free(void *stack)
{
    g_ptr_array_unref(((Stack *)stack)->frames);
    g_free(stack);
}

static void size_part_free(void *part)
{
    g_free(((SizePart *)part)->name);
    g_free(part);
}

GPtrArray *size_parts_new(void)
{
    return g_ptr_array_new_with_free_func(size_part_free);
}

SizePart *size_parts_add(GPtrArray *parts)
{
    SizePart *part = g_new0(SizePart, 1);
    g_ptr_array_add(parts, part);
    return part;
}

void explanation_start(Explanation *explanation)
{
    if (explanation->causes)
        return;
    explanation->causes = g_ptr_array_new_with_free_func(cause_free);
    explanation->stacks = g_ptr_array_new_with_free_func(stack_free);
}

void explanation_clear(Explanation *explanation)
{
    cause_clear(&explanation->with_libraries);
    g_clear_pointer(&explanation->causes, g_ptr_array_unref);
    g_clear_pointer(&explanation->stacks, g_ptr_array_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(explanation->folded); i++)
        g_clear_pointer(&explanation->folded[i], g_free);
    g_clear_pointer(&explanation->parts, g_ptr_array_unref);
}

Cause *explanation_add_cause(Explanation *explanation)
{
    explanation_start(explanation);
    Cause *cause = g_new0(Cause, 1);
    g_ptr_array_add(explanation->causes, cause);
    return cause;
}

Stack *explanation_add_stack(Explanation *explanation)
{
    explanation_start(explanation);
    Stack *stack = g_new(Stack, 1);
    *stack = (Stack){ .frames = g_ptr_array_new_with_free_func(g_free) };
    g_ptr_array_add(explanation->stacks, stack);
    return stack;
}
