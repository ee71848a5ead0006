"""Sprint Finish, John Walker's 800 m and 1500 m card game. Rule numbers are those of the site's rules page."""
