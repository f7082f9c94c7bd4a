# After schematics: learn from its 100 boxed sheets, and score the same 17 classes.
sheets:
  legend: data/sets/schematics/train
  classes: [capacitor, cross-line-curved, current, diode, gnd, inductor, nmos, npn, pmos, pnp, port,
    resistor, resistor2, single-end-amp, switch, vdd, voltage]
  templates: false
