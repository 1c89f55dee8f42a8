<doxygenlayout version="1.0">
  <!-- A class's contract comes before its members. Other pages have Doxygen's own layout. -->
  <class>
    <includes visible="yes"/>
    <detaileddescription title="Description"/>
    <inheritancegraph visible="yes"/>
    <memberdecl>
      <publictypes title=""/>
      <publicattributes title=""/>
      <publicstaticattributes title=""/>
      <publicmethods title=""/>
      <publicstaticmethods title=""/>
      <membergroups visible="yes"/>
      <protectedmethods title=""/>
      <friends title=""/>
      <nestedclasses visible="yes" title=""/>
    </memberdecl>
    <memberdef>
      <typedefs title=""/>
      <enums title=""/>
      <variables title=""/>
      <constructors title=""/>
      <functions title=""/>
      <related title=""/>
    </memberdef>
    <allmemberslink visible="yes"/>
  </class>
</doxygenlayout>
