xof 0303txt 0032

template Stop {
  <C967D52F-87FD-8AE5-ABA0-3EBC80FA4C64>
  SWORD id;
  Coords2d at;
}

template Route {
  <FAB256A5-B96A-8028-9CEB-6BA581BB2FC3>
  STRING label;
  UCHAR n;
  array Stop stops[n];
  array FLOAT speeds[n][2];
  DOUBLE fare;
  [Frame, Lamp]
}

Frame pier {
  <0E51B7C4-2F60-4A89-B1D3-7C94A0E6F218>
}

Route ferry {
  "maps\\•\.png"; // label
  2; // n
  7;0.5;1.5;;,
  -9;2.5;3.5;;; // stops
  1.0,2.0,3.0,0.1; // speeds
  2.718281828459045; // fare
  { pier <0E51B7C4-2F60-4A89-B1D3-7C94A0E6F218> }
  { gone }
  Lamp {
    3;0.25;"on";
  }
}
