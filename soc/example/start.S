// Sets up the variables, runs main, and ends the simulation with what it returns.
    .section .start, "ax"
    .global start
start:
    la sp, stack_top
    la t0, trap
    csrw mtvec, t0
    la t0, data_image
    la t1, data_start
    la t2, data_end
copy:
    bgeu t1, t2, run
    lw t3, (t0)
    sw t3, (t1)
    addi t0, t0, 4
    addi t1, t1, 4
    j copy
run:
    call main
    tail finish
trap:
    tail report_trap
