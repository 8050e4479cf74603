<?xml version="1.0" encoding="UTF-8"?>
<!-- Other formats are named .bsp and .map too. A glob would claim them all, so these two go by content alone. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-quake3-bsp">
    <comment>Quake 3 level</comment>
    <icon name="bspwalk"/>
    <magic priority="60">
      <match type="string" offset="0" value="IBSP\x2e\x00\x00\x00"/>
      <match type="string" offset="0" value="IBSP\x2f\x00\x00\x00"/>
      <match type="string" offset="0" value="RBSP\x01\x00\x00\x00"/>
      <match type="string" offset="0" value="FBSP\x01\x00\x00\x00"/>
    </magic>
  </mime-type>
  <mime-type type="model/x-quake3-map">
    <comment>Quake 3 level source</comment>
    <icon name="bspwalk"/>
    <sub-class-of type="text/plain"/>
    <!-- A brace or a comment at the start, and then the world's entity. -->
    <magic priority="55">
      <match type="string" offset="0:5" value="{">
        <match type="string" offset="0:1024" value='"classname" "worldspawn"'/>
      </match>
      <match type="string" offset="0:5" value="//">
        <match type="string" offset="0:1024" value='"classname" "worldspawn"'/>
      </match>
    </magic>
  </mime-type>
  <!-- Only its name tells a pk3 from any other zip. -->
  <mime-type type="application/x-quake3-pk3">
    <comment>Game archive (pk3)</comment>
    <generic-icon name="package-x-generic"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.pk3" weight="40"/>
  </mime-type>
</mime-info>
