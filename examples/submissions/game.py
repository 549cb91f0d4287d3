import random

secret = random.choices("123456", k=4)
for turn in range(1, 11):
    guess = input(f"Guess {turn}: ")
    black = sum(mine == yours for mine, yours in zip(secret, guess))
    white = sum(peg in secret for peg in guess) - black
    if black == 4:
        print("You win!")
        break
    print(f"{black} black, {white} white")
