/* Code and constants stay in the ROM. start.S copies all variables from there, the zeroed ones too. */
INCLUDE generated/regions.ld
ENTRY(start)

SECTIONS {
    .text : { KEEP(*(.start)) *(.text .text.* .rodata .rodata.* .srodata .srodata.*) . = ALIGN(8); } > rom
    .data : ALIGN(8) { *(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } > sram AT > rom
    /DISCARD/ : { *(.eh_frame) }
}

data_image = LOADADDR(.data);
data_start = ADDR(.data);
data_end = data_start + SIZEOF(.data);
stack_top = ORIGIN(sram) + LENGTH(sram);
