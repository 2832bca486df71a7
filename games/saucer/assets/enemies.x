xof 0303txt 0032
// A boss has this hp, and pays these points and coins, in each of its phases.
// Speeds are pixels a frame, and reload is frames. Tanks, turrets and claws ignore their speed.
//
//      name        hp  points coins speed reload bullets bullet_speed
Enemy { "drone";     2;   100;  1;   1.9;  150;    1;  2.0; }
Enemy { "jet";       3;   150;  1;   4.2;   32;    2;  3.0; }
Enemy { "copter";   20;   500;  5;   2.2;   55;    5;  2.0; }
Enemy { "tank";     12;   300;  3;   0.0;  110;    3;  2.2; }
Enemy { "bat";       2;   120;  1;   2.4;  130;    2;  2.0; }
Enemy { "jelly";    16;   400;  4;   1.1;   90;   14;  1.4; }
Enemy { "mine";      9;   250;  2;   1.5;  150;   18;  1.8; }
Enemy { "gunship"; 120;  2000; 16;   1.4;   22;   11;  1.7; }

Enemy { "turret";  110;  3000; 12;   0.0;   85;    3;  2.6; }
Enemy { "claw";    170;  4000; 14;   0.0;  110;    3;  2.0; }
Enemy { "pod";      70;  3000; 10;   1.0;  130;    2;  2.6; }

Enemy { "airship"; 480; 10000; 24;   1.0;   56;   22;  1.9; }
Enemy { "crab";    560; 15000; 28;   1.2;   48;   26;  1.9; }
Enemy { "warden";  680; 25000; 32;   0.8;   50;   26;  1.9; }
