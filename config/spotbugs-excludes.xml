<?xml version="1.0" encoding="UTF-8"?>
<FindBugsFilter>
  <!-- Collaborators are handed to constructors on purpose, and records hold collections built for them. -->
  <Match>
    <Bug pattern="EI_EXPOSE_REP,EI_EXPOSE_REP2" />
  </Match>
  <!-- BodyInvoker.start() runs a block. SpotBugs judges it by the one subclass that it sees, which only forwards. -->
  <Match>
    <Bug pattern="RV_RETURN_VALUE_IGNORED_NO_SIDE_EFFECT" />
    <Class name="~io\.jenkins\.plugins\.gpuci\.plugin\..*Execution" />
  </Match>
</FindBugsFilter>
