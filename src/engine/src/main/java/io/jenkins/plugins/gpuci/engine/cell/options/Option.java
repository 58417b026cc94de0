package io.jenkins.plugins.gpuci.engine.cell.options;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record's field an option of its step. Checking, defaults, the help and the reference all come from here. A
 * field that is a record of options, and has no such mark, lends its own fields to the step.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Option {
    /** For {@link #inCell}. */
    String NOT_OFFERED = "-";

    /** Any one of these will do. */
    Shape[] shape();

    /** As it would be typed. With none, the default is false, 0, an empty list or map, or null. */
    String fallback() default "";

    boolean required() default false;

    /** Whether it may be given by position. */
    boolean unnamed() default false;

    /** Whether {@code gpuPipeline} also takes it as {@code [cuda: ..., rocm: ...]}. */
    boolean perToolchain() default false;

    /** Its name as an option of a cell, if that is another. */
    String inCell() default "";

    /** Sentences in Markdown, whose links start from {@code docs/reference/}. */
    String help();
}
