format: 1
name: Wold Striders
# Where the site is published, such as https://example.org/club/
address: "https://127.0.0.1:40975/"
# Where players e-mail their orders. The order page shows it to everyone.
email: "gm@club.example"
time_zone: Europe/London
# none, or: every Friday 18:00, or: every 6 weeks from 9 January 2027 18:00, or a list of dates
deadlines: "every 6 weeks from 20 February 2027 18:00"
# On GitHub, may the referee merge sound, sealed orders without you?
accept_orders: no
# A permanent id, and the name that is shown. Change a name with `finishpost rename`.
members:
  nora-quill-nora-club-example: Nora Quill
  ann: Ann
  ben: Ben
  cy: Cy
  di: Di
  ed: Ed
  flo: Flo
  gus: Gus
  hal: Hal
  ida-lee: Ida Lee
  zoe: Zoë
  kit: Kit
zine: "yes"
