"""For the desk's launcher, which cannot count on `finishpost` being on the PATH."""

from generator.cli.main import main

if __name__ == "__main__":
    main()
