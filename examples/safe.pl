% Three digits that add up to 14, of which the first is odd.
pegs(3). colors(0-9).
given([A,B,C], A + B + C #= 14).
given([A,_,_], A mod 2 #= 1).
turn([2,8,6], (1,0)).
turn([5,3,0], (0,1)).
turn([7,4,3], (0,0)).
