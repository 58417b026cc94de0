<?xml version="1.0" encoding="UTF-8"?>
<FindBugsFilter>
  <!-- Collaborators are handed to constructors on purpose, and records hold collections built for them. -->
  <Match>
    <Bug pattern="EI_EXPOSE_REP,EI_EXPOSE_REP2" />
  </Match>
</FindBugsFilter>
