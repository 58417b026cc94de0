LDLIBS = -lcudnn -lnccl

versions:
