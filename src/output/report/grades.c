#include "config.h"

#include "output/report/grades.h"

#include <assert.h>

static_assert(INK_GRADES + GRADE_THIN_UNDER == INK_GRADE_THIN_UNDER,
              "each grade has its ink");

/* Of a grade that is not thin. For a target of 90%: 90%, 80%, 60% and 0. */
static double lowest_level(double target, enum grade grade)
{
    static const double parts[] = {[GRADE_UNDER] = 0.9,
                                   [GRADE_FAR_UNDER] = 0.7,
                                   [GRADE_FARTHEST_UNDER] = 0};

    return grade == GRADE_MET ? target
                              : floor(target * parts[grade] * 20 + 1e-9) / 20;
}

static enum grade grade_of(const struct service *service, double target)
{
    enum grade grade = GRADE_MET;

    while (grade < GRADE_FARTHEST_UNDER &&
           level_of_service(service) < lowest_level(target, grade) - 1e-12)
        grade++;
    if (service->requests >= FEWEST_TO_JUDGE)
        return grade;
    return grade == GRADE_MET ? GRADE_THIN_MET : GRADE_THIN_UNDER;
}

static struct words say_grade(double target, enum grade grade)
{
    switch (grade) {
    case GRADE_MET:
        return say("%g%%%s on time", 100 * target,
                   target < 1 ? " or more" : "");
    case GRADE_FARTHEST_UNDER:
        return say("under %g%%", 100 * lowest_level(target, grade - 1));
    case GRADE_THIN_MET:
        return say("on target, but under %d requests", FEWEST_TO_JUDGE);
    case GRADE_THIN_UNDER:
        return say("below target, but under %d requests", FEWEST_TO_JUDGE);
    default:
        return say("%g to %g%%", 100 * lowest_level(target, grade),
                   100 * lowest_level(target, grade - 1));
    }
}

void legend_note(struct legend *legend, const struct service *service)
{
    if (service->requests > 0)
        legend->occurs[grade_of(service, legend->target)] = true;
}

void legend_begin_chart(const struct legend *legend, struct chart *chart)
{
    struct words labels[GRADES];
    struct key keys[GRADES];
    size_t count = 0;

    for (enum grade grade = 0; grade < GRADES; grade++) {
        labels[grade] = say_grade(legend->target, grade);
        /* The first says what the others mean. */
        if (legend->occurs[grade] || grade == GRADE_MET)
            keys[count++] = (struct key){labels[grade].text,
                                         (enum ink)(INK_GRADES + grade), false};
    }
    chart_begin(chart, keys, count);
}

enum ink legend_ink(const struct legend *legend, const struct service *service)
{
    return (enum ink)(INK_GRADES + grade_of(service, legend->target));
}
