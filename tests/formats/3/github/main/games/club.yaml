format: 1
name: Dale Racers
# Where the site is published, such as https://example.org/club/
address: "https://gm.github.io/club/"
# Where players e-mail their orders. The order page shows it to everyone.
email:
time_zone: Europe/London
# none, or: every Friday 18:00, or: every 6 weeks from 9 January 2027 18:00, or a list of dates
deadlines: "every Friday 18:00"
# On GitHub, may the referee merge sound, sealed orders without you?
accept_orders: "yes"
# A permanent id, and the name that is shown. Change a name with `finishpost rename`.
members:
  ann: Ann
  ben: Ben
  cy: Cy
  di: Di
