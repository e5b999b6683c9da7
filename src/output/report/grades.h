/* How an hour, a day or an area compares with the target, as a colour. */
#ifndef OUTPUT_REPORT_GRADES_H
#define OUTPUT_REPORT_GRADES_H

#include "output/report/chart.h"

/* A thin group has too few requests to judge. */
enum grade {
    GRADE_MET,
    GRADE_UNDER,
    GRADE_FAR_UNDER,
    GRADE_FARTHEST_UNDER,
    GRADE_THIN_MET,
    GRADE_THIN_UNDER,
    GRADES
};

/* Start with the target share alone. It lists the grades that are noted. */
struct legend {
    double target;
    bool occurs[GRADES];
};

void legend_note(struct legend *legend, const struct service *service);
/* As chart_begin(). */
void legend_begin_chart(const struct legend *legend, struct chart *chart);
enum ink legend_ink(const struct legend *legend, const struct service *service);

#endif
