/* The books of an electric run: what batteries hold, and what plugs give. */
#ifndef FLEET_ENERGY_H
#define FLEET_ENERGY_H

#include "fleet/ledger.h"

/* Energies are in kWh, and of all the batteries together. */
struct energy_books {
    const struct ledger *ledger;
    double capacity;
    double stored, kw, noted_at; /* what is stored has risen at `kw` since */
    double at_first_request, at_last_request;
    double charged_since_request;
    double overnight; /* the most that goes back in before the next day */
    struct site_use off_duty; /* the taxis' own plugs, as if one site */
    double peak_kw;
    double lost_out_of_range;
};

/* Each is told of a change as it happens. */
void books_draw(struct energy_books *books, double now, double kwh);
void books_add_power(struct energy_books *books, double now, double kw);
void books_request(struct energy_books *books, double now);

/* These add a stay to a site's account when it ends. */
void book_wait(const struct energy_books *books, struct site_use *use,
               double from, double to);
/* Gives the energy that counts. */
double book_charge(const struct energy_books *books, struct site_use *use,
                   double from, double to, double kw);

/* Completes the sites' accounts, and shows them to the observers. */
void books_close(const struct energy_books *books, struct site_use uses[],
                 size_t count, double metrics[]);

#endif
