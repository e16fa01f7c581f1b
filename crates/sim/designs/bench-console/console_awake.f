-f crates/sim/designs/product/console.f
+define+CM_STAY_AWAKE
