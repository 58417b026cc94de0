/** What CTest, pytest and a cell's own tests share: the cards that they see, their launcher, and their verdict. */
package io.jenkins.plugins.gpuci.engine.cell.suite;
