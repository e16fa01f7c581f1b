// Assumes nothing of cm_walker's neighbours.
`default_nettype none

bind cm_walker cm_reset_first u_reset (.*);

`default_nettype wire
