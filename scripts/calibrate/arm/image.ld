SECTIONS {
  . = 0x400000;
  .text : { KEEP(*(.entries)) *(.text*) *(.rodata*) }
  /* A page of its own, or each write to a global would make Unicorn translate the code again. */
  .data ALIGN(0x1000) : { *(.data*) *(.bss*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
