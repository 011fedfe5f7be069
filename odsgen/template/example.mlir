%six = @dialect@.constant 6
%two = @dialect@.constant 2
%three = @dialect@.div %six, %two
@dialect@.print %three : i64
