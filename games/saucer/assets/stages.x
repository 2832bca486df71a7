xof 0303txt 0032
// The timeline, in order. Each stage ends with its boss. A wave is `count` of one thing, `gap`
// frames apart, entering at the height `y` and then `y_step` lower each. What stands on the ground
// starts on the first ground below its y.
//
//  stage frame  name       count  gap    y  y_step
Wave { 1;    0; "cow";         3;  70; 200;   0; }
Wave { 1;  150; "drone";       6;  16;  90;   0; }
Wave { 1;  320; "drone";       6;  16; 200;   0; }
Wave { 1;  380; "cow";         4;  55; 200;   0; }
Wave { 1;  500; "copter";      1;   0; 110;   0; }
Wave { 1;  620; "jet";         5;  18;  50;  45; }
Wave { 1;  760; "tank";        2;  90; 200;   0; }
Wave { 1;  800; "drone";       8;  14;  70;  12; }
Wave { 1;  940; "cow";         3;  45; 200;   0; }
Wave { 1; 1000; "copter";      2;  50;  80; 130; }
Wave { 1; 1220; "jet";         6;  14; 250; -40; }
Wave { 1; 1300; "golden_cow";  1;   0; 200;   0; }
Wave { 1; 1360; "gunship";     1;   0; 130;   0; }
Wave { 1; 1500; "cow";         4;  70; 200;   0; }
Wave { 1; 1640; "drone";       8;  14; 230; -20; }
Wave { 1; 1840; "tank";        3;  70; 200;   0; }
Wave { 1; 1900; "jet";         6;  14;  40;  40; }
Wave { 1; 2040; "copter";      3;  45;  60;  80; }
Wave { 1; 2100; "cow";         5;  45; 200;   0; }
Wave { 1; 2260; "drone";      10;  12; 150;   0; }
Wave { 1; 2400; "jet";         8;  12; 260; -30; }
Wave { 1; 2640; "cow";         9; 190; 200;   0; }
Wave { 1; 2760; "airship";     1;   0; 156;   0; }

Wave { 2;    0; "crystal";     3;  90; 170;   0; }
Wave { 2;  160; "bat";         6;  18; 110;  20; }
Wave { 2;  340; "jelly";       2;  70; 130;  70; }
Wave { 2;  420; "crystal";     3;  70; 170;   0; }
Wave { 2;  560; "bat";         7;  14; 220; -18; }
Wave { 2;  760; "mine";        3;  50; 120;  45; }
Wave { 2;  800; "crystal";     3;  80; 170;   0; }
Wave { 2;  960; "jelly";       3;  80; 200; -40; }
Wave { 2; 1100; "tank";        2;  80; 170;   0; }
Wave { 2; 1180; "bat";         8;  14; 100;  16; }
Wave { 2; 1380; "crystal";     4;  70; 170;   0; }
Wave { 2; 1440; "mine";        4;  45; 210; -30; }
Wave { 2; 1660; "jelly";       3;  70; 120;  45; }
Wave { 2; 1780; "golden_cow";  1;   0; 170;   0; }
Wave { 2; 1860; "bat";        10;  12; 230; -14; }
Wave { 2; 2020; "crystal";     4;  70; 170;   0; }
Wave { 2; 2100; "mine";        4;  40; 110;  35; }
Wave { 2; 2300; "jelly";       4;  60; 210; -30; }
Wave { 2; 2400; "tank";        2;  60; 170;   0; }
Wave { 2; 2520; "bat";        12;  12;  90;  14; }
Wave { 2; 2640; "crystal";     4;  60; 170;   0; }
Wave { 2; 2800; "mine";        5;  35;  80;  42; }
Wave { 2; 3000; "bat";         8;  12; 240; -22; }
Wave { 2; 3280; "crab";        1;   0; 156;   0; }

Wave { 3;    0; "taxi";        4;  60; 200;   0; }
Wave { 3;  150; "jet";         8;  12;  40;  30; }
Wave { 3;  280; "drone";      10;  12; 200; -12; }
Wave { 3;  400; "copter";      3;  40;  60;  85; }
Wave { 3;  460; "taxi";        4;  55; 200;   0; }
Wave { 3;  620; "mine";        4;  30;  60;  55; }
Wave { 3;  760; "gunship";     1;   0; 100;   0; }
Wave { 3;  840; "tank";        3;  70; 200;   0; }
Wave { 3; 1000; "jet";         8;  10; 260; -30; }
Wave { 3; 1080; "taxi";        4;  50; 200;   0; }
Wave { 3; 1200; "drone";      12;  10;  80;   0; }
Wave { 3; 1260; "drone";      12;  10; 210;   0; }
Wave { 3; 1440; "copter";      4;  40; 240; -60; }
Wave { 3; 1500; "golden_cow";  1;   0; 200;   0; }
Wave { 3; 1620; "taxi";        4;  50; 200;   0; }
Wave { 3; 1740; "mine";        5;  28; 250; -48; }
Wave { 3; 1900; "gunship";     2;  90;  80; 130; }
Wave { 3; 2000; "tank";        3;  80; 200;   0; }
Wave { 3; 2280; "taxi";        6;  45; 200;   0; }
Wave { 3; 2400; "jet";        10;  10;  40;  24; }
Wave { 3; 2540; "jet";        10;  10; 260; -24; }
Wave { 3; 2660; "drone";      12;  10; 150;   0; }
Wave { 3; 2940; "taxi";        8; 260; 200;   0; }
Wave { 3; 3060; "warden";      1;   0; 156;   0; }
