<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-nappy">
    <comment>Nappy game</comment>
    <sub-class-of type="application/zip"/>
    <icon name="nappy"/>
    <glob pattern="*.nappy"/>
  </mime-type>
</mime-info>
