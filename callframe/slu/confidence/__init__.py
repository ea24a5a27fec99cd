"""How sure a reading is: two decision units, reliability states, calibration and correction."""
