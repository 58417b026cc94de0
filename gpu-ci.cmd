@echo off
rem Runs the gpu-ci command. In a checkout it first builds the command, when that is missing or stale.
setlocal DisableDelayedExpansion

set "GPU_CI_JAVA=java.exe"
if defined JAVA_HOME set "GPU_CI_JAVA=%JAVA_HOME%\bin\java.exe"
if exist "%GPU_CI_JAVA%" goto found
for %%J in (java.exe) do if not defined JAVA_HOME if not "%%~$PATH:J"=="" goto found
>&2 echo gpu-ci: "%GPU_CI_JAVA%" was not found; install JDK 17 or newer, or correct JAVA_HOME
exit /b 1

:found
set "GPU_CI_JAR=%~dp0gpu-ci.jar"
if not exist "%~dp0src\cli\pom.xml" goto run
set "GPU_CI_JAR=%~dp0src\cli\target\gpu-ci.jar"
pushd "%~dp0"
call :build <nul 1>&2
popd
if not exist "%GPU_CI_JAR%" exit /b 1

:run
rem Jenkinsfiles are UTF-8 whatever the code page, and so is what they print.
"%GPU_CI_JAVA%" -Dfile.encoding=UTF-8 -jar "%GPU_CI_JAR%" %*
exit /b %ERRORLEVEL%

:build
if not exist "%GPU_CI_JAR%" goto stale
powershell -NoProfile -NonInteractive -Command "$built = (Get-Item -LiteralPath $env:GPU_CI_JAR).LastWriteTime; exit [int][bool](@(Get-Item pom.xml, src/engine/pom.xml, src/cli/pom.xml; Get-ChildItem -Force -Recurse .mvn, src/engine/src/main, src/cli/src/main).LastWriteTime -gt $built)"
if %ERRORLEVEL% equ 0 exit /b
:stale
echo gpu-ci: building the command with Maven
call mvn --batch-mode --quiet --projects src/cli --also-make -Dmaven.test.skip -Dassembly.skipAssembly package
if %ERRORLEVEL% equ 0 exit /b
if exist "%GPU_CI_JAR%" del "%GPU_CI_JAR%"
echo gpu-ci: the build failed, as told above; it needs Maven 3.8 or newer on PATH
exit /b
