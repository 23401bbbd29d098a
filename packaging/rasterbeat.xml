<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rasterbeat-replay">
    <comment>Rasterbeat replay</comment>
    <icon name="rasterbeat"/>
    <glob pattern="*.rbr"/>
    <magic><match type="string" offset="0" value="RBREPLAY"/></magic>
  </mime-type>
  <!-- The desktop knows the song formats, but not by these names. -->
  <mime-type type="audio/x-mod"><glob pattern="*.tkm"/></mime-type>
  <mime-type type="audio/midi"><glob pattern="*.rmi"/></mime-type>
</mime-info>
