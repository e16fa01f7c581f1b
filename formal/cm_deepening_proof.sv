// Assumes nothing of cm_deepening's neighbours.
`default_nettype none

bind cm_deepening cm_reset_first u_reset (.*);

`default_nettype wire
