int laplace(float* field, int sites);

int main(void) {
    float field[4] = {0, 1, 0, 0};
    if (laplace(field, 4) != 0) return 2;
    return field[0] == 1 && field[1] == -2 && field[2] == 1 && field[3] == 0 ? 0 : 1;
}
