/** What the library can ask of the engine, and what an operation is given and gives back. */
package io.jenkins.plugins.gpuci.engine.cell.operation;
