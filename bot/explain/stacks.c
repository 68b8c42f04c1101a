#include "bot/explain/stacks.h"

#include <math.h>
#include <string.h>

#include "bot/explain/demangle.h"
#include "bot/process/folders.h"
#include "report/util/text.h"

enum { MOST_FUNCTIONS = 20 * 1000, DEEPEST_STACK = 1024, FEWEST_FOR_A_RATE = 20 };

typedef struct {
    GPtrArray *frames; /* SampledFunction, the outermost first */
    double count;
    double time_s; /* 0 when it is not known */
} Sample;

/* One launch's samples, before those outside the benchmark are dropped. */
typedef struct {
    const StackReading *reading;
    GArray *samples;
    GRegex *timing, *foreign;
    GHashTable *timing_functions; /* a set */
} Launched;

static void sample_clear(void *sample)
{
    g_ptr_array_unref(((Sample *)sample)->frames);
}

static Launched launched_new(const StackReading *reading)
{
    GArray *samples = g_array_new(false, false, sizeof(Sample));
    g_array_set_clear_func(samples, sample_clear);
    return (Launched){ reading, samples,
                       g_regex_new(reading->timing_frame ? reading->timing_frame : "(?!)", G_REGEX_RAW, 0, NULL),
                       g_regex_new("(^|/)(node_modules|site-packages|_deps|\\.benchbot)/|^<", G_REGEX_RAW, 0, NULL),
                       g_hash_table_new(NULL, NULL) };
}

static void launched_clear(Launched *launched)
{
    g_array_unref(launched->samples);
    g_regex_unref(launched->timing);
    g_regex_unref(launched->foreign);
    g_hash_table_unref(launched->timing_functions);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launched, launched_clear)

/* The path from the root of the source that `file` is, or is an installed copy of; else NULL. */
static const char *own_path(const Launched *launched, const char *file)
{
    const StackReading *reading = launched->reading;
    const char *below = *file == '/' ? path_below(file, reading->root) : file;
    if (!below || strstr(below, "../") || !g_regex_match(launched->foreign, below, 0, NULL))
        return below && !strstr(below, "../") ? below : NULL;
    const char *installed = g_strrstr(below, "site-packages/");
    for (unsigned i = 0; installed && i < reading->changed->len; i++) {
        const char *source = reading->changed->pdata[i];
        if (g_str_equal(source + (g_str_has_prefix(source, "src/") ? strlen("src/") : 0),
                        installed + strlen("site-packages/")))
            return source;
    }
    return NULL;
}

static SampledFunction *note_function(const Launched *launched, const char *name, const char *scope, const char *file,
                                      unsigned line)
{
    const StackReading *reading = launched->reading;
    if (reading->profile->functions->len >= MOST_FUNCTIONS)
        return profile_function(reading->profile, "[too many functions]", NULL);
    SampledFunction *sampled = profile_function(reading->profile, name, scope);
    const char *own = file ? own_path(launched, file) : NULL;
    sampled->is_own |= own != NULL;
    if (own && !sampled->seen[reading->side].file) {
        sampled->seen[reading->side].file = g_strdup(own);
        sampled->seen[reading->side].line = line;
    }
    if (g_regex_match(launched->timing, name, 0, NULL) || (file && g_regex_match(launched->timing, file, 0, NULL)))
        g_hash_table_add(launched->timing_functions, sampled);
    return sampled;
}

/* How many of its frames lead to the benchmark; 0 when it is not within the harness's timing. */
static unsigned harness_depth(const Launched *launched, const Sample *sample)
{
    unsigned depth = sample->frames->len;
    while (depth > 0 && !g_hash_table_contains(launched->timing_functions, sample->frames->pdata[depth - 1]))
        depth--;
    return depth;
}

/* The project's code on another thread, or in a stack too deep to be unwound as far as the harness. */
static bool is_work_elsewhere(const Sample *sample)
{
    static const char *const starts[] = { "_start", "main", "runtime.main", "__libc_start_main", "_dl_init", NULL };
    bool has_own = false;
    for (unsigned i = 0; i < sample->frames->len; i++) {
        const SampledFunction *frame = sample->frames->pdata[i];
        if (g_strv_contains(starts, frame->function.name))
            return false;
        has_own |= frame->is_own;
    }
    return has_own;
}

/* Start-up and the harness's own analysis are no part of the benchmark's value. Returns the samples a second between
 * the first and the last that count. */
static double add_to_profile(const Launched *launched, bool has_threads)
{
    bool sees_harness = false;
    for (unsigned i = 0; i < launched->samples->len && !sees_harness; i++)
        sees_harness = harness_depth(launched, &g_array_index(launched->samples, Sample, i)) > 0;
    unsigned first = G_MAXUINT, last = 0;
    for (unsigned i = 0; i < launched->samples->len; i++) {
        const Sample *sample = &g_array_index(launched->samples, Sample, i);
        unsigned depth = harness_depth(launched, sample);
        /* The harness's work between the calls is not timed either. */
        bool is_timed =
            depth > 0 ? depth < sample->frames->len : !sees_harness || (has_threads && is_work_elsewhere(sample));
        if (!is_timed || sample->frames->len == 0)
            continue;
        profile_add(launched->reading->profile, launched->reading->side,
                    (SampledFunction **)sample->frames->pdata + depth, sample->frames->len - depth, sample->count);
        first = MIN(first, i);
        last = i;
    }
    if (first == G_MAXUINT || last - first < FEWEST_FOR_A_RATE)
        return 0;
    const Sample *samples = &g_array_index(launched->samples, Sample, 0);
    return (last - first) / fabs(samples[last].time_s - samples[first].time_s);
}

static SampledFunction *read_folded_frame(const Launched *launched, const GRegex *placed, const char *frame)
{
    g_auto(GStrv) parts = g_regex_split(placed, frame, 0);
    if (g_strv_length(parts) < 4)
        return note_function(launched, frame, NULL, NULL, 0);
    const char *file = parts[2], *below = path_below(file, launched->reading->root);
    return note_function(launched, parts[1], below ? below : file, file,
                         (unsigned)MIN(G_MAXINT, g_ascii_strtoull(parts[3], NULL, 10)));
}

void stacks_read_folded(const StackReading *reading, const char *text)
{
    g_auto(Launched) launched = launched_new(reading);
    g_autoptr(GRegex) placed = g_regex_new("^(.+) \\((.+):(\\d+)\\)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *space = strrchr(g_strdelimit(g_strstrip(*line), "\t", ' '), ' ');
        Sample sample = { 0 };
        if (!space || !text_to_number(space + 1, &sample.count) || !(sample.count > 0 && sample.count < 1e15))
            continue;
        *space = '\0';
        g_auto(GStrv) frames = g_strsplit(*line, ";", DEEPEST_STACK);
        sample.frames = g_ptr_array_new();
        for (char **frame = frames; *frame; frame++) {
            if (*g_strstrip(*frame) && !g_hash_table_contains(known, *frame))
                g_hash_table_insert(known, g_strdup(*frame), read_folded_frame(&launched, placed, *frame));
            if (**frame)
                g_ptr_array_add(sample.frames, g_hash_table_lookup(known, *frame));
        }
        g_array_append_val(launched.samples, sample);
    }
    add_to_profile(&launched, false);
}

/* One line of perf's: a place in a program. */
typedef struct {
    char *program, *symbol;
    GArray *frames;       /* SourceFrame */
    GPtrArray *functions; /* SampledFunction, one for each */
} Place;

static void place_free(void *pointer)
{
    Place *place = pointer;
    g_free(place->program);
    g_free(place->symbol);
    g_array_unref(place->frames);
    g_ptr_array_unref(place->functions);
    g_free(place);
}

/* A caller's address is that of the instruction after its call, which may belong to other inlined code. */
static Place *read_place(const GRegex *layout, const char *line, bool is_caller, Symbols *symbols)
{
    g_auto(GStrv) parts = g_regex_split(layout, line, 0);
    if (g_strv_length(parts) < 5)
        return NULL;
    guint64 address = g_ascii_strtoull(parts[1], NULL, 16), offset = g_ascii_strtoull(parts[3], NULL, 16);
    g_autofree char *program_name = g_path_get_basename(parts[4]);
    Place *place = g_new(Place, 1);
    *place = (Place){ g_strdup(parts[4]),
                      *parts[3]              ? g_strdup(parts[2])
                      : *program_name == '[' ? g_strdup(program_name)
                                             : g_strconcat("[", program_name, "]", NULL),
                      symbols_find(symbols, parts[4], parts[2], address - offset, offset - (is_caller && offset > 0)),
                      g_ptr_array_new() };
    if (place->frames->len == 0)
        g_array_append_vals(place->frames, &(SourceFrame){ .name = place->symbol }, 1);
    return place;
}

static void name_places(const Launched *launched, const GPtrArray *places, GHashTable *names)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    for (unsigned i = 0; i < places->len; i++) {
        const GArray *frames = ((const Place *)places->pdata[i])->frames;
        for (unsigned j = 0; j < frames->len; j++)
            g_ptr_array_add(symbols, (char *)g_array_index(frames, SourceFrame, j).name);
    }
    demangle_all(symbols, names);
    for (unsigned i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        for (unsigned j = 0; j < place->frames->len; j++) {
            const SourceFrame *frame = &g_array_index(place->frames, SourceFrame, j);
            const char *name = g_hash_table_lookup(names, frame->name);
            SampledFunction *sampled = note_function(launched, name, NULL, frame->file, frame->line);
            /* The linker's stubs, the C library's start-up code and what has no symbol are in the project's file too.
             */
            sampled->is_own |= !frame->file && path_below(place->program, launched->reading->root) &&
                               !strpbrk(frame->name, "@[") && !g_str_equal(name, "_start") &&
                               !g_str_has_prefix(name, "__libc_");
            /* A compiler's partial copies of it have sizes of their own. */
            if (!g_regex_match_simple("\\.(cold|part)\\b", frame->name, G_REGEX_RAW, 0))
                sampled->seen[launched->reading->side].bytes =
                    MAX(sampled->seen[launched->reading->side].bytes, frame->bytes);
            sampled->is_inlined |= j > 0;
            g_ptr_array_add(place->functions, sampled);
        }
    }
}

double stacks_read_perf(const StackReading *reading, const char *text, Symbols *symbols, GHashTable *names)
{
    g_auto(Launched) launched = launched_new(reading);
    g_autoptr(GRegex) layout =
        g_regex_new("^\\s+([0-9a-f]+) (.+?)(?|\\+0x([0-9a-f]+)|()) \\(([/[].*)\\)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(place_free);
    g_autoptr(GHashTable) leaves = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) callers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) sequence = g_ptr_array_new(); /* each sample's Places, the innermost first, after a NULL */
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    double time_s = 0;
    bool is_caller = false;
    for (char **line = lines; *line; line++) {
        GHashTable *known = is_caller ? callers : leaves;
        Place *place = g_hash_table_lookup(known, *line);
        if (!place && **line == '\t' && (place = read_place(layout, *line, is_caller, symbols))) {
            g_hash_table_insert(known, *line, place);
            g_ptr_array_add(places, place);
        }
        if (**line && **line != '\t')
            time_s = g_ascii_strtod(*line, NULL);
        if (place && !is_caller) {
            g_ptr_array_add(sequence, NULL);
            g_array_append_val(times, time_s);
        }
        if (place)
            g_ptr_array_add(sequence, place);
        is_caller = **line == '\t' && (place || is_caller);
    }
    name_places(&launched, places, names);
    GPtrArray *frames = NULL;
    for (unsigned i = sequence->len; i-- > 0;) {
        const Place *place = sequence->pdata[i];
        frames = frames ? frames : g_ptr_array_new();
        if (place)
            g_ptr_array_extend(frames, place->functions, NULL, NULL);
        else
            g_array_append_vals(launched.samples,
                                &(Sample){ g_steal_pointer(&frames), 1,
                                           g_array_index(times, double, times->len - 1 - launched.samples->len) },
                                1);
    }
    return add_to_profile(&launched, true);
}
