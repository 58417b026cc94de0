package io.jenkins.plugins.gpuci.engine.cell.parcel;

import io.jenkins.plugins.gpuci.engine.cell.cmake.CmakePrograms;
import java.util.List;
import java.util.Map;

/**
 * What the second agent must know of a parcel's files, which are named from the workspace, with forward slashes.
 *
 * @param origins the first agent's workspace, then its toolchains
 * @param cmake the one that configured the build folder, or null
 * @param texts those that name an origin, CMake's own files, or a script among the inputs
 * @param programs those that tell the loader to look in an origin
 * @param compiledPaths for each program that has any, one path into the workspace
 * @param outsideLinks those that lead to something of the first agent's own
 * @param buildFolders those of CMake, Meson and Ninja
 * @param leftBehind how many files the cell chose not to send
 */
record PackingList(
        List<Origin> origins,
        CmakePrograms cmake,
        List<String> texts,
        Map<String, List<Elf.LoaderPath>> programs,
        Map<String, String> compiledPaths,
        List<String> outsideLinks,
        List<String> buildFolders,
        BuildInputs inputs,
        int leftBehind) {}
