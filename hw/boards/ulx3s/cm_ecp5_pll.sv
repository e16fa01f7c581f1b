// An ECP5 PLL with two outputs in phase. The primary is the input times Multiplier over
// InputDivider, the VCO is that times PrimaryDivider, and the secondary is the VCO over
// SecondaryDivider.
`default_nettype none

module cm_ecp5_pll #(
    parameter int Multiplier = 1,
    parameter int PrimaryDivider = 24,
    parameter int SecondaryDivider = 15,
    parameter int InputDivider = 1
) (
    input  wire logic clk_i,
    output logic      primary_o,
    output logic      secondary_o,
    output logic      locked_o
);
  if (SecondaryDivider < 1 || SecondaryDivider > 128) begin : g_out_of_range
    $error("the PLL cannot make this clock");
  end

  // The attributes set the loop filter, as Project Trellis's ecppll does.
  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .CLKI_DIV    (InputDivider),
      .CLKFB_DIV   (Multiplier),
      .FEEDBK_PATH ("CLKOP"),
      .CLKOP_ENABLE("ENABLED"),
      .CLKOP_DIV   (PrimaryDivider),
      .CLKOP_CPHASE(PrimaryDivider - 1),
      .CLKOS_ENABLE("ENABLED"),
      .CLKOS_DIV   (SecondaryDivider),
      .CLKOS_CPHASE(SecondaryDivider - 1)
  ) u_pll (
      .CLKI        (clk_i),
      .CLKFB       (primary_o),
      .RST         (1'b0),
      .STDBY       (1'b0),
      .PHASESEL0   (1'b0),
      .PHASESEL1   (1'b0),
      .PHASEDIR    (1'b1),
      .PHASESTEP   (1'b1),
      .PHASELOADREG(1'b1),
      .PLLWAKESYNC (1'b0),
      .ENCLKOP     (1'b0),
      .ENCLKOS     (1'b0),
      .CLKOP       (primary_o),
      .CLKOS       (secondary_o),
      .LOCK        (locked_o)
  );
endmodule

`default_nettype wire
