runner: Nobody
order: what?
