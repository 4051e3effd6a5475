<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-wbpsm-definition+json">
    <comment>wbpsm state machine</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbpsm.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-widget+json">
    <comment>wbpsm widget</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbpwidget.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-atlas+json">
    <comment>wbpsm curve atlas</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbpatlas.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-group+json">
    <comment>wbpsm group of machines</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbpgroup.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-test+json">
    <comment>wbpsm test sequence</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbptest.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-class+json">
    <comment>wbpsm state class</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbpclass.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-timeline+json">
    <comment>wbpsm timeline</comment>
    <sub-class-of type="application/json"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbptimeline.json"/>
  </mime-type>
  <mime-type type="application/x-wbpsm-recording">
    <comment>wbpsm recording of a game</comment>
    <sub-class-of type="text/plain"/>
    <icon name="app.wbpsm.editor"/>
    <glob pattern="*.wbprec"/>
  </mime-type>
</mime-info>
