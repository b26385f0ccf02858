<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-coppice-project">
    <comment>Coppice project</comment>
    <sub-class-of type="application/json"/>
    <icon name="coppice"/>
    <glob pattern="*.coppice"/>
  </mime-type>
</mime-info>
