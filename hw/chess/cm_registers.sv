// The limits, settings and tunable constants.
`default_nettype none

module cm_registers
  import cm_chess_link_pkg::*;
  import cm_search_pkg::*;
(
    input wire logic clk_i,
    input wire logic rst_i,

    // A cycle after select_i, the outputs below describe its address and value. Only then, and only
    // if the value fits, may write_i follow.
    input wire logic        select_i,
    input wire logic [15:0] address_i,
    input wire logic [63:0] value_i,
    input wire logic        write_i,
    output logic            exists_o,
    output logic            fits_o,
    output logic [47:0]     value_o,

    input wire logic [47:0] cycles_i,
    output limits_t         limits_o,
    output tunables_t       tunables_o
);
  always_ff @(posedge clk_i) begin
    if (select_i) begin
      {exists_o, fits_o, value_o} <= {1'b1, value_i[63:48] == '0, 48'd0};
      unique case (address_i)
        RegisterNodeLimit: value_o <= limits_o.node_limit;
        RegisterSoftNodeLimit: value_o <= limits_o.soft_node_limit;
        RegisterCycleLimit: value_o <= limits_o.cycle_limit;
        RegisterCycles: {fits_o, value_o} <= {1'b0, cycles_i};
        RegisterSkill: {fits_o, value_o} <= {value_i <= 64'(MaxSkill), 48'(limits_o.skill)};
        RegisterSeed: {fits_o, value_o} <= {value_i[63:32] == '0, 48'(limits_o.seed)};
        RegisterMemoryBits: {fits_o, value_o} <= {value_i <= 64'(MaxMemoryBits), 48'(limits_o.memory_bits)};
        default: {exists_o, fits_o} <= '0;
      endcase
      for (int index = 0; index < Tunables; index++) begin
        if (address_i == 16'(TunableBase + index)) begin
          exists_o <= 1'b1;
          fits_o   <= (value_i & ~64'(TunableMasks[index])) == '0;
          value_o  <= 48'(tunables_o[index]);
        end
      end
    end

    if (write_i) begin
      if (address_i == RegisterNodeLimit) limits_o.node_limit <= value_i[47:0];
      if (address_i == RegisterSoftNodeLimit) limits_o.soft_node_limit <= value_i[47:0];
      if (address_i == RegisterCycleLimit) limits_o.cycle_limit <= value_i[47:0];
      if (address_i == RegisterSkill) limits_o.skill <= value_i[3:0];
      if (address_i == RegisterSeed) limits_o.seed <= value_i[31:0];
      if (address_i == RegisterMemoryBits) limits_o.memory_bits <= value_i[4:0];
      for (int index = 0; index < Tunables; index++) begin
        if (address_i == 16'(TunableBase + index)) tunables_o[index] <= value_i[15:0] & TunableMasks[index];
      end
    end

    if (rst_i) begin
      limits_o   <= '{memory_bits: 5'(MaxMemoryBits), skill: 4'(MaxSkill), default: '0};
      tunables_o <= TunableDefaults;
    end
  end
endmodule

`default_nettype wire
