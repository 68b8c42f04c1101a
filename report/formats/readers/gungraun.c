/* Gungraun's console output: a benchmark's path, and under it a line for each figure, as "NEW|OLD (CHANGE)". */
#include "report/formats/readers/gungraun.h"

#include <math.h>
#include <string.h>

#include "report/formats/numbers.h"
#include "report/formats/readers/gungraun_figures.h"
#include "report/formats/readers/rust_panic.h"
#include "report/formats/readers/spaces.h"
#include "report/util/match.h"
#include "report/util/text.h"

typedef enum {
    SECTION_NONE,       /* nothing has yet shown that the path is a benchmark's */
    SECTION_TOTAL,      /* its figures */
    SECTION_PART,       /* those of one thread or process */
    SECTION_COMPARISON, /* another benchmark's, beside its own */
} Section;

struct GungraunOutput {
    Source *source;
    char *program;
    char *crate;    /* "shop::", once this program is known to use Gungraun */
    char *previous; /* the last line that was not blank */

    /* The latest benchmark. */
    char *path; /* NULL when there is none */
    char *id;
    char *instance; /* the program and the arguments, for benchmarks that share an id */
    char *tool;
    char *failure;
    Section section;
    GungraunFigures *figures;
};

static bool is_in_crate(const GungraunOutput *gungraun, const char *path)
{
    return path && gungraun->crate && g_str_has_prefix(path, gungraun->crate);
}

/* A line that only looks like a path is dropped. */
static void end_benchmark(GungraunOutput *gungraun, bool has_failed)
{
    Reading reading = { .instance = gungraun->instance };
    bool is_known = gungraun->section != SECTION_NONE;
    if (!is_known && (has_failed || is_in_crate(gungraun, gungraun->path))) {
        reading.status = STATUS_FAILED;
        reading.reason = gungraun->failure ? gungraun->failure : "it ended without a result";
    }
    if (gungraun->path && (is_known || reading.status == STATUS_FAILED)) {
        gungraun_add_benchmark(gungraun->source, reading, gungraun->path, gungraun->id, gungraun->figures);
        g_autofree char *crate = g_strndup(gungraun->path, strcspn(gungraun->path, ":"));
        text_replace(&gungraun->crate, g_strconcat(crate, "::", NULL));
    }
    text_replace(&gungraun->path, NULL);
    text_replace(&gungraun->failure, NULL);
    text_replace(&gungraun->tool, g_strdup("callgrind"));
    gungraun->section = SECTION_NONE;
    g_array_set_size(gungraun->figures, 0);
}

static void start_benchmark(GungraunOutput *gungraun, const char *line, const char *path, const char *id)
{
    end_benchmark(gungraun, false);
    gungraun->path = g_strdup(path);
    text_replace(&gungraun->id, g_strdup(id));
    text_replace(&gungraun->instance, g_strconcat(line, "\n", gungraun->program, NULL));
}

#define IDENTIFIER "(?:[\\w#]|[^ -~])++"

/* "PATH ID:ARGUMENTS", or "PATH (ARGUMENTS) -> COMMAND" for a binary without an id. Arguments may go on over lines. */
static void read_path(GungraunOutput *gungraun, const char *line)
{
    static Expression heading = {
        .source = "^(" IDENTIFIER "(?:::" IDENTIFIER ")++)(?: ([^ :(][^:]*+)(?::.*)?| \\(.*)?$",
    };
    g_auto(GStrv) match = expression_match(&heading, line);
    /* What a benchmark prints under --nocapture comes before its figures. */
    bool is_running = gungraun->section == SECTION_NONE && is_in_crate(gungraun, gungraun->path);
    if (match && (!is_running || is_in_crate(gungraun, match[1])))
        start_benchmark(gungraun, line, match[1], match[2]);
}

/* Lines are indented by two spaces, or with --show-grid by a bar and another character. */
#define INDENT "^(?:  |\\|[ =-])"

static bool read_section(GungraunOutput *gungraun, const char *line)
{
    static Expression heading = { .source = INDENT "(?:======= (\\S++) =++$|(## Total$)|(## )|Comparison with )" };
    g_auto(GStrv) match = gungraun->path ? expression_match(&heading, line) : NULL;
    if (!match)
        return false;
    if (*match[1])
        text_replace(&gungraun->tool, g_strdup(match[1]));
    if (gungraun->section != SECTION_COMPARISON)
        gungraun->section = *match[1] || *match[2] ? SECTION_TOTAL : *match[3] ? SECTION_PART : SECTION_COMPARISON;
    return true;
}

/* Before version 0.8 a figure has no "|OLD". Iai, from which all this descends, also has bare names in place of paths.
 */
static bool read_figure(GungraunOutput *gungraun, const char *line)
{
    static Expression figure = {
        .source = INDENT
        "(?!Baselines:|Command:|Details:)(\\S.*?)(?: \\[(\\S+)\\])?: ++([\\d.]++|N/A)(?:(\\|.*)|( \\(.*\\)))?$",
    };
    static Expression bare_name = { .source = "^\\w++$" };
    g_auto(GStrv) match = expression_match(&figure, line);
    if (!match)
        return false;
    bool is_first = g_str_equal(match[1], "Instructions"), has_bar = *match[4];
    g_auto(GStrv) name =
        is_first && !has_bar && gungraun->previous && (gungraun->section != SECTION_NONE || !gungraun->path)
            ? expression_match(&bare_name, gungraun->previous)
            : NULL;
    if (name)
        start_benchmark(gungraun, name[0], name[0], NULL);
    if (!gungraun->path && is_first && has_bar)
        source_warn_unread(gungraun->source, gungraun->previous ? gungraun->previous : "Gungraun");
    if (!gungraun->path || (!has_bar && !is_first && gungraun->section == SECTION_NONE))
        return false;
    if (!has_bar && !*match[5] && source_line_is_unfinished(gungraun->source))
        source_fail_on_line(gungraun->source);
    gungraun->section = gungraun->section == SECTION_NONE ? SECTION_TOTAL : gungraun->section;
    if (gungraun->section == SECTION_TOTAL &&
        !gungraun_figures_add(gungraun->figures, gungraun->tool, match[1], match[2], number_english(match[3])) &&
        is_first)
        source_fail(gungraun->source, "these figures have no name before them");
    return true;
}

static void read_other_line(GungraunOutput *gungraun, const char *line)
{
    const char *panic = strstr(line, RUST_PANIC_MARK), *error = strstr(line, "Error running '");
    if (gungraun->path && !gungraun->failure && (panic || error))
        gungraun->failure =
            panic ? rust_panic_message(strstr(gungraun->source->position, "panicked")) : g_strdup(error);
    if (error || strstr(line, " without regressions; "))
        end_benchmark(gungraun, error != NULL);
    else if (strstr(line, "::"))
        read_path(gungraun, line);
}

bool gungraun_read_line(GungraunOutput *gungraun, const char *line)
{
    g_autofree char *copy = NULL;
    line = line_with_plain_spaces(line, &copy);
    bool is_ours = (*line == ' ' || *line == '|') && (read_section(gungraun, line) || read_figure(gungraun, line));
    if (!is_ours)
        read_other_line(gungraun, line);
    if (*line)
        text_replace(&gungraun->previous, g_strdup(line));
    return is_ours;
}

GungraunOutput *gungraun_new(Source *source)
{
    GungraunOutput *gungraun = g_new0(GungraunOutput, 1);
    gungraun->source = source;
    gungraun->figures = gungraun_figures_new();
    return gungraun;
}

void gungraun_free(GungraunOutput *gungraun)
{
    g_free(gungraun->program);
    g_free(gungraun->crate);
    g_free(gungraun->previous);
    g_free(gungraun->path);
    g_free(gungraun->id);
    g_free(gungraun->instance);
    g_free(gungraun->tool);
    g_free(gungraun->failure);
    g_array_unref(gungraun->figures);
    g_free(gungraun);
}

void gungraun_start_program(GungraunOutput *gungraun, const char *program)
{
    end_benchmark(gungraun, false);
    text_replace(&gungraun->crate, NULL);
    text_replace(&gungraun->program, g_strdup(program));
}

void gungraun_finish(GungraunOutput *gungraun)
{
    bool is_running = gungraun->section == SECTION_NONE && is_in_crate(gungraun, gungraun->path) && !gungraun->failure;
    if (is_running || (gungraun->section == SECTION_PART && gungraun->figures->len == 0))
        source_fail(gungraun->source, "the output is cut off before the result of '%s'", gungraun->path);
    end_benchmark(gungraun, false);
}
