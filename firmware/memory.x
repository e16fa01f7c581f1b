/* The chip has more of both. These are the image's limits, so the link fails if it outgrows them. */
MEMORY {
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
  FLASH : ORIGIN = 0x10000100, LENGTH = 256K - 0x100
  STACK : ORIGIN = 0x20000000, LENGTH = 48K
  RAM   : ORIGIN = 0x20000000 + 48K, LENGTH = 16K
}

/* The stack lies below the variables, so that an overflow faults and cannot corrupt them. */
_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

EXTERN(BOOT2_FIRMWARE)

SECTIONS {
  .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;
