<?xml version="1.0"?>
<bulletml>
  <action label="top">
    <repeat><times>30 + $rank * 30</times><action>
      <fire><direction type="sequence">47</direction><bulletRef label="seed"/></fire>
      <wait>5</wait>
    </action></repeat>
    <wait>90</wait>
  </action>

  <!-- A seed slows down, and bursts into a ring of petals. -->
  <bullet label="seed">
    <speed>3</speed>
    <action>
      <changeSpeed><speed>0</speed><term>40</term></changeSpeed>
      <wait>45</wait>
      <repeat><times>9</times><action>
        <fire>
          <direction type="sequence">40</direction><speed>0.7</speed><bullet label="petal"/>
        </fire>
      </action></repeat>
      <vanish/>
    </action>
  </bullet>
</bulletml>
