xof 0303txt 0032

template KwVec2 {
  <9A2CE4FF-39AC-864F-9845-502386CD3CD7>
  FLOAT x;
  FLOAT y;
  [...]
}

template Record {
  <F24B7E14-A7D4-84B2-BCDD-84937E360782>
  STRING name;
  STRING score;
  STRING level;
  DWORD cleared;
  [...]
}

template Profile {
  <89060DA8-C7BA-8211-B731-E18D2B69B3BC>
  STRING balance;
  DOUBLE hours;
  FLOAT volume;
  KwVec2 window;
  DWORD last_level;
  CHAR tilt;
  array WORD keys[3];
  array UCHAR stars[2][3];
  array STRING slots[2];
  Record best;
  DWORD record_count;
  array Record records[record_count];
  DWORD lap_count;
  array FLOAT laps[lap_count];
  array DWORD fouls[lap_count];
  [...]
}

Profile {
  "-9223372036854775808"; // balance
  0.1; // hours
  0.7; // volume
  -3.5;480.0;; // window
  2; // last_level
  -128; // tilt
  1,65535,3; // keys
  1,2,3,4,5,255; // stars
  "one","表"; // slots
  "&#34;A&#34;\\&#13;&#10;&#38;#34;";"18446744073709551615";"hard";1;; // best
  2; // record_count
  "AKI";"9007199254740993";"easy";0;,
  "R&D";"0";"hard";1;; // records
  1; // lap_count
  61.25; // laps
  1; // fouls
}
